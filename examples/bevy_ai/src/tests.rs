use bevy_ecs::prelude::*;

use crate::ai::{AiStack, Swing};
use crate::{Brain, Health, Hero, Hit, Position, corridor, enemy, story, think};

struct Duel {
    world: World,
    ogre: Entity,
}

impl Duel {
    /// An ogre with 9 health, next to the hero and one turn from landing a blow.
    fn in_mid_swing() -> Self {
        let mut world = corridor();
        let ogre = world.spawn(enemy("Ogre", 2, 9)).id();
        let mut duel = Self { world, ogre };
        assert_eq!(duel.wait(4), "Guard > Chase > Swing");
        duel
    }

    fn wait(&mut self, turns: u32) -> String {
        let mut turn = Schedule::default();
        turn.add_systems(think);
        (0..turns).for_each(|_| turn.run(&mut self.world));
        self.stack().map_or("despawned".to_owned(), AiStack::to_string)
    }

    fn hit(&mut self, damage: u32) -> (String, u32) {
        self.world.trigger(Hit { entity: self.ogre, damage });
        (self.stack().unwrap().to_string(), self.world.get::<Health>(self.ogre).unwrap().0)
    }

    fn stack(&self) -> Option<&AiStack> {
        self.world.get::<Brain>(self.ogre).map(|brain| &brain.0)
    }

    fn hero(&mut self) -> Mut<'_, Hero> {
        self.world.resource_mut()
    }
}

#[test]
fn the_story_is_always_the_same() {
    let expected = "
 1  Goblin gives chase
 1  Ogre gives chase
 3  Ogre raises a club
 3  The hero strikes at the Ogre
 3  Ogre takes 1, and has 8 left
 4  The hero strikes at the Ogre
 4  Ogre takes 3, and has 5 left
 4  Ogre staggers
 5  Goblin raises a club
 5  The hero strikes at the Ogre
 5  Ogre reels out of the way
 6  Ogre recovers
 7  Goblin clubs the hero, who has 8 left
 7  Ogre clubs the hero, who has 6 left
 8  Goblin raises a club
 8  Ogre raises a club
 8  The hero strikes at the Goblin
 8  Goblin takes 2, and has 2 left
 8  Goblin runs for the exit
 9  The hero strikes at the Ogre
 9  Ogre falls
12  Goblin escapes";
    assert_eq!(format!("\n{}", story()), expected);
}

#[test]
fn a_light_hit_reaches_the_bottom_and_disturbs_nothing() {
    assert_eq!(Duel::in_mid_swing().hit(2), ("Guard > Chase > Swing".into(), 7));
}

#[test]
fn a_swing_carries_on_after_a_stagger() {
    let mut duel = Duel::in_mid_swing();
    assert_eq!(duel.hit(3), ("Guard > Chase > Swing > Stagger".into(), 6));
    assert_eq!(duel.wait(2), "Guard > Chase > Swing");
    assert_eq!(duel.stack().unwrap().get(), Some(&Swing { turns_left: 1 }));
    assert_eq!(duel.hero().health, 10);
    assert_eq!(duel.wait(1), "Guard > Chase");
    assert_eq!(duel.hero().health, 8);
}

#[test]
fn a_staggered_enemy_takes_no_damage() {
    let mut duel = Duel::in_mid_swing();
    duel.hit(3);
    assert_eq!(duel.hit(99), ("Guard > Chase > Swing > Stagger".into(), 6));
}

#[test]
fn fleeing_drops_the_swing() {
    let mut duel = Duel::in_mid_swing();
    assert_eq!(duel.hit(7), ("Flee".into(), 2));
    assert_eq!([duel.wait(3), duel.wait(1)], ["Flee", "despawned"]);
    assert_eq!(duel.hero().health, 10);
}

#[test]
fn a_fleeing_enemy_can_still_be_killed() {
    let mut duel = Duel::in_mid_swing();
    duel.hit(7);
    assert_eq!(duel.hit(1), ("Flee".into(), 1));
    assert_eq!(duel.hit(5), (String::new(), 0));
    assert_eq!(duel.wait(1), "despawned");
}

#[test]
fn a_guard_who_loses_the_hero_goes_back_to_the_post() {
    let mut duel = Duel::in_mid_swing();
    duel.hero().position = -20;
    assert_eq!(duel.wait(3), "Guard");
    assert_eq!(duel.world.get::<Position>(duel.ogre).unwrap().0, 2);
    assert_eq!(duel.hero().health, 10);
}
