#[state_machine]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    #[state(initial, push(Form))]
    MainMenu,
    Form {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        age: Option<u8>,
    },
}
