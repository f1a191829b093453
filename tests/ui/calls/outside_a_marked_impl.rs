use state_stack::call;

fn main() {
    call!(Ask);
}
