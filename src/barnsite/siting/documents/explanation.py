"""What accounts for a stated figure that is far from barnsite's own."""

from barnsite.core.schema import Block, Day, Text, ask, require


class Explanation(Block):
    about: Text = require("Which doubt does it explain?", hint="Name it as the review does, such as odor score.")
    text: Text = require("What accounts for the gap between the two figures?")
    by: Text = ask("Who gave the explanation?", "")
    on: Day | None = ask("When was it given?", None)
    figures: Text = ask(
        "Which two figures does it explain?",
        "",
        hint="Copy them from the review. If either changes later, the doubt is raised again.",
    )

    def label(self) -> str:
        return self.about
