#[state_machine(driven, output = u8, retire = fade, states(derive(Default)), stack(derive(Hash)))]
enum Screen {
    #[state(initial, push(Folder > Rename), receives = String)]
    Home,
    #[state(push(Folder, Rename), at_most = 4)]
    Folder { name: String },
    #[state(pop_to(Home))]
    Rename,
    #[state(interrupt(over = Folder))]
    Search,
}
