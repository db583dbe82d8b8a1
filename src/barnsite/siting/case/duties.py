"""Every kind of deadline: what is to be done, by whom, and how its days are counted."""

from barnsite.siting.case.deadline import Duty, Status

COMPLETENESS = Duty(
    "completeness_notice",
    "completeness_days",
    "Say whether it is complete",
    "Tell the applicant whether the application is complete and, if not, what is missing.",
)
CONFIRMATION = Duty(
    "completeness_confirmation",
    "confirmation_days",
    "Confirm that it is complete",
    "Tell the applicant that the application is now complete, or what is still missing.",
    reading="fourteen_days",
)
NEIGHBORS = Duty(
    "neighbor_notice",
    "neighbor_notice_days",
    "Notify adjacent owners",
    "Mail the notice of Appendix C, first class, to the recorded owner of each adjacent parcel.",
)
DECISION = Duty(
    "decision", "decision_days", "Decide", "Grant or deny the application in writing, with findings of fact."
)
DEPARTMENT = Duty(
    "department_filing",
    "department_filing_days",
    "File with DATCP",
    "File the final application and the decision with DATCP.",
    filing=True,
)
APPEAL = Duty(
    "appeal",
    "appeal_days",
    "Time to appeal ends",
    "Any appeal must be filed with the state's Livestock Facility Siting Review Board.",
    who="the applicant or a neighbor",
    filing=True,
    expired=Status.CLOSED,
)
RECORD = Duty(
    "board_record",
    "board_record_days",
    "File the record",
    "File the certified record of the decision with the review board.",
    filing=True,
)
BOARD = Duty(
    "board_decision",
    "board_decision_days",
    "Review board decides",
    "Decide the appeal on the record.",
    who="the state review board",
)
START = Duty(
    "start_by",
    "start_years",
    "Begin populating and building",
    "Begin populating the facility, and begin building every new or expanded barn and waste storage.",
    who="the operator",
    reading="two_years",
)
WITHDRAWAL = Duty(
    "withdrawal_filing",
    "department_filing_days",
    "File the withdrawal with DATCP",
    "File the withdrawal of the approval with DATCP.",
    filing=True,
    reading="withdrawal_filing",
)
RETENTION = Duty(
    "record_retention",
    "record_years",
    "Keep the record until",
    "Keep the application, notices, letters, evidence, minutes and decision at least until this day.",
    moves=False,
    expired=Status.CLOSED,
    reading="retention",
)
ORDINANCE = Duty(
    "ordinance_filing", "ordinance_filing_days", "File the ordinance with DATCP", "File a copy with DATCP.", filing=True
)
