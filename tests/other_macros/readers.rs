//! Derives that read docs and serde's attributes see the user's, and only those.

use schemars::{JsonSchema, schema_for};
use serde::Serialize;
use state_stack::state_machine;

macro_rules! twins {
    ($test:ident: $(#[$ours:meta])* ; $(#[$($shared:tt)*])*) => {
        #[test]
        fn $test() {
            mod plain {
                /// Where the player is.
                #[derive(serde::Serialize, schemars::JsonSchema)]
                $(#[$($shared)*])*
                #[expect(dead_code)]
                pub enum Screen {
                    /// Out of doors.
                    OpenField,
                    #[serde(rename = "sack")]
                    Bag { first_row: u8, #[serde(skip)] icons: u8 },
                }
            }

            /// Where the player is.
            $(#[$ours])*
            $(#[$($shared)*])*
            #[allow(dead_code)]
            enum Screen {
                /// Out of doors.
                #[state(initial, push(Bag))]
                OpenField,
                #[serde(rename = "sack")]
                Bag { first_row: u8, #[serde(skip)] icons: u8 },
            }

            assert_eq!(schema_for!(Screen), schema_for!(plain::Screen));
        }
    };
}

twins! {
    a_schema_is_that_of_the_plain_enum:
    #[state_machine] #[derive(Serialize, JsonSchema)];
    #[serde(rename_all = "snake_case", rename_all_fields = "camelCase")]
}

twins! {
    also_with_a_tag_and_schemas_for_the_structs:
    #[state_machine(states(derive(JsonSchema)))] #[derive(JsonSchema, Serialize)];
    #[serde(tag = "screen", deny_unknown_fields)] #[schemars(title = "Place")]
}

twins! {
    a_derive_above_sees_the_enum_as_written:
    #[derive(JsonSchema)] #[state_machine] #[derive(Serialize)];
    #[serde(tag = "screen", content = "fields")]
}

#[test]
fn a_derive_below_sees_the_attributes_of_serde() {
    use schemars::JsonSchema as Described;

    #[state_machine(states(derive(Described)))]
    #[derive(Serialize, Described)]
    #[serde(rename_all = "UPPERCASE")]
    enum Screen {
        #[state(initial)]
        #[serde(bound = "")]
        Bag {
            #[serde(rename = "row")]
            cursor: u8,
        },
    }

    let schema = schema_for!(Screen).to_value();
    assert_eq!(schema["oneOf"][0]["required"][0], "BAG");
    assert_eq!(schema["$defs"]["Bag"]["required"][0], "row");
    assert_eq!([schema.get("description"), schema["$defs"]["Bag"].get("description")], [None; 2]);
}

#[test]
fn help_has_the_docs_of_the_user_alone() {
    use clap::{Args, CommandFactory, Parser, ValueEnum};

    /// Starts the game.
    #[state_machine(states(derive(Args)), id(derive(ValueEnum)))]
    #[derive(Parser)]
    enum Screen {
        /// Plays one level.
        #[state(initial, replace(Credits))]
        Level {
            #[arg(long)]
            then: ScreenId,
        },
        Credits {},
    }

    let mut command = Screen::command();
    let mut help = command.render_long_help().to_string();
    command.get_subcommands_mut().for_each(|it| help += &it.render_long_help().to_string());
    assert!(help.contains("Starts the game") && help.contains("Plays one level"), "{help}");
    assert!(!help.contains(['`', '|']), "{help}");
}
