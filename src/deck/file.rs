pub(super) fn read(
    _: impl std::io::Read,
    name: &str,
    _: Option<&str>,
) -> crate::Result<super::Deck> {
    Err(crate::Error::bad_input(format!("{name} is a file; give a built-in deck")))
}
