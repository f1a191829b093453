//! Methods that return errors.

use std::num::ParseIntError;
use std::{fmt, io};

use state_stack::{Next, Status, state_machine};

mod without_the_error_option {
    use super::*;

    type Counted = Result<(), (usize, bool)>;

    #[state_machine]
    enum Screen {
        #[state(initial, push(Page))]
        Shelf,
        #[state(overlay, returns = ())]
        Page(u8),
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        fn open(&mut self, _page: &str) -> Result<Next<Self>, ParseIntError> {
            Ok(Next::stay())
        }

        #[transition]
        fn close(&mut self) -> io::Result<Next<Self>> {
            Err(io::ErrorKind::NotFound.into())
        }

        #[visible]
        fn print(&self, out: &mut dyn fmt::Write, limit: u8) -> fmt::Result;

        #[all]
        fn count(&mut self, left: &mut u8, #[layer] layer: state_stack::Layer) -> Counted {
            *left = left.checked_sub(1).ok_or((layer.index(), layer.is_top()))?;
            Ok(())
        }
    }

    impl Scene for Shelf {
        fn open(&mut self, page: &str) -> Result<Next<Self>, ParseIntError> {
            Ok(Next::push(Page(page.parse()?)))
        }

        fn print(&self, out: &mut dyn fmt::Write, limit: u8) -> fmt::Result {
            if limit == 0 { Err(fmt::Error) } else { out.write_str("shelf") }
        }
    }

    impl Scene for Page {
        fn close(&mut self) -> io::Result<Next<Self>> {
            Ok(Next::pop_with(()))
        }

        fn print(&self, out: &mut dyn fmt::Write, _: u8) -> fmt::Result {
            write!(out, " {}", self.0)
        }
    }

    impl ScreenOnReturn<Page> for Shelf {}

    #[test]
    fn each_method_has_its_own_error_and_an_error_changes_nothing() {
        let mut stack = ScreenStack::new(Shelf);
        assert!(stack.open("x").is_err() && stack.close().is_err());
        assert_eq!(stack.depth(), 1);
        assert_eq!(stack.open("3"), Ok(Status::Changed));
        assert_eq!((stack.close().unwrap(), stack.depth()), (Status::Changed, 1));
    }

    #[test]
    fn an_alias_of_result_stops_there_too() {
        let mut stack = ScreenStack::from_states([Shelf.into(), Page(3).into()]).unwrap();
        assert_eq!(
            [0, 1, 2].map(|mut left| stack.count(&mut left)),
            [Err((0, false)), Err((1, true)), Ok(())]
        );
    }

    #[test]
    fn visible_stops_at_the_first_error() {
        let stack = ScreenStack::from_states([Shelf.into(), Page(3).into()]).unwrap();
        let mut out = String::new();
        assert_eq!((stack.print(&mut out, 0), out.as_str()), (Err(fmt::Error), ""));
        assert_eq!((stack.print(&mut out, 1), out.as_str()), (Ok(()), "shelf 3"));
    }
}

mod with_the_error_option {
    use super::*;

    type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

    #[state_machine(error = ParseIntError)]
    enum Screen {
        #[state(initial, push(Prompt))]
        Form(u8),
        #[state(returns = String)]
        Prompt,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        fn submit(&mut self, text: &str) -> Result<Next<Self>>;
    }

    impl Scene for Form {
        fn submit(&mut self, _: &str) -> Result<Next<Self>> {
            Ok(Next::push(Prompt))
        }
    }

    impl Scene for Prompt {
        fn submit(&mut self, text: &str) -> Result<Next<Self>> {
            Ok(Next::pop_with(text.to_owned()))
        }
    }

    impl ScreenOnReturn<Prompt> for Form {
        fn on_return(&mut self, text: String) -> std::result::Result<Next<Self>, ParseIntError> {
            self.0 = text.parse()?;
            Ok(Next::stay())
        }
    }

    #[test]
    fn an_error_from_on_return_is_converted() {
        let mut stack = ScreenStack::new(Form(0));
        let [_, bad, _, good] = ["", "x", "", "12"].map(|text| stack.submit(text));
        assert!(bad.unwrap_err().is::<ParseIntError>());
        assert_eq!((good.unwrap(), stack.get::<Form>().unwrap().0), (Status::Changed, 12));
    }
}
