"""A fact as it stood when a figure that rests on it was entered."""

from barnsite.core.schema import Block, Signed, Text, ask, require


class ChangedFact(Block):
    figure: Text = require("The key of the figure, such as spreadsheet_score.")
    of: Text = ask("The cluster or the lot that the figure is for.", "")
    stated: Signed = require("The figure as it was entered.")
    fact: Text = require("Which fact has changed, such as area.")
    structure: Text = ask("The structure that the fact is about.", "")
    was: Text = require("What the fact was when the figure was entered.")
