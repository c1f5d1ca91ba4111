"""Reports on stored runs: statistics, exports, and one HTML page that needs no network."""

from apigym.experiments.report.files import write_page, write_report
from apigym.experiments.report.report import Report, build_report

__all__ = ["Report", "build_report", "write_page", "write_report"]
