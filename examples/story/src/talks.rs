//! The story. Each talk is a script, which waits at each `call!` and can be saved there.
//!
//! An edit may close a saved talk, so each deal is made in one step, between two calls.

use state_stack::{Next, state_machine};

use crate::game::{Bridge, Game, Goat};
use crate::screens::{
    Choose, Ending, Fight, Lamp, LostGoat, Miller, Prologue, Say, Screen, Shop, Troll, Walk,
};

#[state_machine(Screen)]
impl Prologue {
    fn run(&mut self, _: &mut Game) -> Next<Self> {
        call!(Say::narration("Dusk. Fog is rolling in, and the evening ferry is still at sea."));
        call!(Say::narration("Your sister is aboard. And the lighthouse has just gone dark."));
        call!(Say::narration("It needs oil, and someone to carry it there. That would be you."));
        Next::replace(Walk)
    }
}

#[state_machine(Screen)]
impl Miller {
    fn run(&mut self, game: &mut Game) -> Next<Self> {
        if game.goat == Goat::Following {
            (game.goat, game.coins) = (Goat::Home, game.coins.saturating_add(4));
            call!(Say::by("Miller", "Duchess! You wicked hearthrug. Here, four coins for you."));
        }
        loop {
            let topics = ["I need money.", "What about the troll?", "I must run."];
            match call!(Choose::among("The miller wipes the flour from her hands.", topics)) {
                0 if game.goat == Goat::Home => {
                    call!(Say::by("Miller", "So do I. I am out of goats to lose."));
                }
                0 => {
                    game.goat = Goat::Missed;
                    call!(Say::by("Miller", "My goat is loose by the river. Four coins for her."));
                }
                1 => {
                    call!(Say::by("Miller", "Grum? The keeper brought him supper every night."));
                    call!(Say::by("Miller", "But the keeper is ill in town. Three days now."));
                    call!(Say::by("Miller", "If it comes to blows, duck when the club is up."));
                }
                _ => return Next::pop(),
            }
        }
    }
}

#[state_machine(Screen)]
impl LostGoat {
    fn run(&mut self, game: &mut Game) -> Next<Self> {
        call!(Say::narration("A goat is eating a sign that says NO GRAZING."));
        game.goat = Goat::Following;
        call!(Say::narration("Her collar is the miller's. She follows you, for your sleeve."));
        Next::pop()
    }
}

#[state_machine(Screen)]
impl Shop {
    fn run(&mut self, game: &mut Game) -> Next<Self> {
        loop {
            let wares = ["Lamp oil, 3 coins", "An eel pie, 3", "An oak staff, 2", "Nothing more."];
            let ware: usize = call!(Choose::among("The pedlar opens his coat.", wares));
            let answer = match ware {
                3 => return Next::pop(),
                _ if [game.has_oil, game.has_pie, game.has_staff].get(ware) == Some(&true) => {
                    "You have my only one."
                }
                0 => {
                    game.has_oil = true;
                    if game.pay(3) {
                        "Burns like a small sunrise."
                    } else {
                        // Or a player who had spent every coin could never finish.
                        game.coins = 0;
                        "For the ferry? My stock is on that ferry! Give me what you have, and go."
                    }
                }
                1 if game.pay(3) => {
                    game.has_pie = true;
                    "Still warm. Some of it still moving."
                }
                2 if game.pay(2) => {
                    game.has_staff = true;
                    "Good for walking, and for ending arguments."
                }
                _ => "Come back with a heavier purse.",
            };
            call!(Say::by("Pedlar", answer));
        }
    }
}

#[state_machine(Screen)]
impl Troll {
    fn run(&mut self, game: &mut Game) -> Next<Self> {
        call!('greeting: Say::by("Grum", "Bridge is SHUT. Nobody visits, nobody crosses."));
        let ways = ["Have you eaten?", "Then I will go through you.", "Back away."];
        match call!(Choose::among("Something rumbles. It may be his stomach.", ways)) {
            0 if game.has_pie => {
                (game.has_pie, game.bridge) = (false, Bridge::Fed);
                call!(Say::narration("He takes the pie in two fingers, and his lip trembles."));
                call!(Say::by("Grum", "Eel. Keeper always brings eel. Go on, small one."));
            }
            0 => {
                call!(Say::by("Grum", "Not for three days. Grum dreams of PIE."));
            }
            1 => {
                if call!(Fight::new()) {
                    game.bridge = Bridge::Won;
                    call!(Say::by("Grum", "Ow. Bridge is open. Grum is going to lie down."));
                } else {
                    call!(Say::narration("You wake in the reeds, with only your pride broken."));
                }
            }
            _ => {}
        }
        Next::pop()
    }
}

#[state_machine(Screen)]
impl Lamp {
    fn run(&mut self, game: &mut Game) -> Next<Self> {
        call!(Say::narration("Ninety steps. At the top, the great lamp is cold and dry."));
        if !game.has_oil {
            call!(Say::narration("You have no oil. It is ninety steps down, too."));
            return Next::pop();
        }
        call!(Say::narration("You pour, and strike a match. The fog turns to gold."));
        if game.bridge == Bridge::Fed {
            call!(Say::narration("Below, Grum wades out, and tows the ferry off the last rock."));
        } else {
            call!(Say::narration(
                "A bell answers. The ferry swings, and misses the rock by an oar."
            ));
        }
        call!(Say::by("Your sister", "You took your time. Come here, you."));
        Next::reset(Ending)
    }
}
