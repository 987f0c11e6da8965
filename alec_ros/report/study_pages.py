"""The report that fits a study's folder."""

from pathlib import Path

from alec_ros.report.studies.outcomes import study_outcomes
from alec_ros.report.studies.page import write_study_report
from alec_ros.studies.affordance_settings import TRIAL_FUNCTION
from alec_ros.studies.folder import StudyFolder


def report_on_study(folder: StudyFolder, place: Path) -> str:
    """Write it, and give a text for a terminal."""
    if folder.record().function != TRIAL_FUNCTION:
        return write_study_report(study_outcomes(folder), place)
    from alec_ros.report.affordances.page import write_affordance_report  # It needs torch.

    return write_affordance_report(folder, place)
