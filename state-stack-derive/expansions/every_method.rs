/// Where the player is.
#[state_machine(context = Game, error = Failure, observe = log)]
#[derive(Debug, Default)]
pub enum Screen {
    #[default]
    #[state(initial, replace(Field))]
    Title,
    /// Walking about.
    #[state(push(Fight))]
    Field { steps: u32 },
    #[state(type = Battle, returns = Loot, cancel = Loot::NONE, within(Field), pop_to(Field))]
    Fight(Box<battle::Battle>),
    #[cfg(feature = "pause")]
    #[state(interrupt, overlay, reset(Title))]
    Pause(u8),
}

#[state_machine(Screen)]
pub trait Scene {
    /// Runs one frame.
    #[transition]
    async fn update(&mut self, game: &mut Game, #[below] below: Below<'_, Self>) -> Result<Next<Self>, Failure>;

    #[transition(bubble)]
    fn hurt(&mut self, _game: &mut Game, _amount: u8) -> Result<Option<Next<Self>>, Failure> {
        Ok(None)
    }

    #[visible]
    fn draw<D: Display>(&self, display: &mut D, #[layer] layer: Layer) -> Result<(), D::Error>;

    #[all]
    fn resize(&mut self, size: (u16, u16));

    fn title(&self) -> &str;

    #[enter]
    fn enter(&mut self, game: &mut Game);
}
