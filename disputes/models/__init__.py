from disputes.answers.models import Answer
from disputes.models.disputes import Argument, Dispute, Ruling, Vote
from disputes.models.moderation import AuditEntry, Flag, Part

__all__ = ["Answer", "Argument", "AuditEntry", "Dispute", "Flag", "Part", "Ruling", "Vote"]
