// The action replay: plays the footage that a `show_me` button asks for.
