//! A machine with hundreds of states, which the macro lays out differently.

use state_stack::{Next, state_machine};

struct Boxed(u8);

macro_rules! machine {
    ($($state:ident)*) => {
        #[state_machine]
        enum Screen<'t, T> {
            #[state(initial, push(Boxed, Off, $($state),*))]
            First(&'t str),
            $($state,)*
            #[cfg(not(test))]
            Off(NoSuchType),
            #[state(replace(Last))]
            Boxed(Box<Boxed>),
            Last(T),
        }

        $(impl<T: From<u8>> Scene<'_, T> for $state {})*

        mod deep {
            #[state_stack::state_machine]
            pub enum Pile {
                #[state(initial)]
                Floor,
                $(#[state(interrupt)] $state,)*
            }

            pub fn every_state() -> Vec<Pile> {
                vec![Floor.into(), $($state.into()),*]
            }
        }
    };
}

machine! {
    S0 S1 S2 S3 S4 S5 S6 S7 S8 S9 S10 S11 S12 S13 S14 S15 S16 S17 S18 S19
    S20 S21 S22 S23 S24 S25 S26 S27 S28 S29 S30 S31 S32 S33 S34 S35 S36 S37 S38 S39
    S40 S41 S42 S43 S44 S45 S46 S47 S48 S49 S50 S51 S52 S53 S54 S55 S56 S57 S58 S59
    S60 S61 S62 S63 S64 S65 S66 S67 S68 S69 S70 S71 S72 S73 S74 S75 S76 S77 S78 S79
    S80 S81 S82 S83 S84 S85 S86 S87 S88 S89 S90 S91 S92 S93 S94 S95 S96 S97 S98 S99
    S100 S101 S102 S103 S104 S105 S106 S107 S108 S109 S110 S111 S112 S113 S114 S115 S116 S117 S118 S119
    S120 S121 S122 S123 S124 S125 S126 S127 S128 S129 S130 S131 S132 S133 S134 S135 S136 S137 S138 S139
    S140 S141 S142 S143 S144 S145 S146 S147 S148 S149 S150 S151 S152 S153 S154 S155 S156 S157 S158 S159
    S160 S161 S162 S163 S164 S165 S166 S167 S168 S169 S170 S171 S172 S173 S174 S175 S176 S177 S178 S179
    S180 S181 S182 S183 S184 S185 S186 S187 S188 S189 S190 S191 S192 S193 S194 S195 S196 S197 S198 S199
    S200 S201 S202 S203 S204 S205 S206 S207 S208 S209 S210 S211 S212 S213 S214 S215 S216 S217 S218 S219
    S220 S221 S222 S223 S224 S225 S226 S227 S228 S229 S230 S231 S232 S233 S234 S235 S236 S237 S238 S239
    S240 S241 S242 S243 S244 S245 S246 S247 S248 S249 S250 S251 S252 S253 S254 S255 S256 S257 S258 S259
    S260 S261 S262 S263 S264 S265 S266 S267 S268 S269 S270 S271 S272 S273 S274 S275 S276 S277 S278 S279
    S280 S281 S282 S283 S284 S285 S286 S287 S288 S289 S290 S291 S292 S293 S294 S295 S296 S297 S298 S299
}

#[state_machine(Screen<'t, T>)]
trait Scene<'t, T: From<u8>> {
    #[transition]
    fn go(&mut self) -> Next<Self> {
        Next::stay()
    }
}

impl<T: From<u8>> Scene<'_, T> for First<'_> {}
impl<T: From<u8>> Scene<'_, T> for Last<T> {}

impl<'t, T: From<u8>> Scene<'t, T> for Boxed {
    fn go(&mut self) -> Next<Self, Screen<'t, T>> {
        Next::replace_into::<Last<T>>()
    }
}

impl<T: From<u8>> From<Boxed> for Last<T> {
    fn from(boxed: Boxed) -> Self {
        Self(boxed.0.into())
    }
}

#[test]
fn states_are_borrowed_and_moved_in_every_group() {
    let mut stack = ScreenStack::<u32>::from_states([First("a").into(), Boxed(1).into()]).unwrap();
    stack.get_mut::<Boxed>().unwrap().0 += 1;
    stack.go();
    assert_eq!(
        (stack.get::<First<'_>>().unwrap().0, stack.get::<Last<u32>>().unwrap().0),
        ("a", 2)
    );

    let stack = ScreenStack::<u32>::from_states([First("").into(), S150.into()]).unwrap();
    assert!(
        stack.get::<S150>().is_some()
            && stack.get::<S151>().is_none()
            && stack.get::<S0>().is_none()
    );
}

#[test]
fn a_stack_can_be_deeper_than_a_byte_can_count() {
    let stack = deep::PileStack::from_states(deep::every_state()).unwrap();
    assert_eq!((deep::PileStack::MAX_DEPTH, stack.depth()), (Some(301), 301));
    assert_eq!(stack.top().map(deep::Pile::name), Some("S299"));
}
