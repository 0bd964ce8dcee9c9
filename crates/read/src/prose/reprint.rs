pub(super) fn remove_furniture(text: String) -> String {
    text
}
