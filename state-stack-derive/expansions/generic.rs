#[state_machine(context = Cx<'_, T>, heap, crate = engine::states)]
enum Page<'t, T: Clone>
where
    T: Send,
{
    #[state(initial, push(Folder))]
    Home(&'t str),
    #[state(push(Folder), returns = Option<T>)]
    Folder { entries: Vec<T> },
}

#[state_machine(Page<'t, T>, crate = engine::states)]
trait Browse<'t, T: Clone + Send> {
    #[transition]
    fn open(&mut self, cx: &mut Cx<'_, T>, index: usize) -> Next<Self, Page<'t, T>>;
}
