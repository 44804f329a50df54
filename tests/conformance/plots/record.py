"""Writes answers.jsonl. It needs the matplotlib of tools/python/manifest.js, with Pillow 13."""

import warnings
from pathlib import Path

import matplotlib
from probing import SUBJECTS, answers

matplotlib.use("agg")
warnings.simplefilter("ignore")
Path(__file__).with_name("answers.jsonl").write_text("".join(map(answers, SUBJECTS)), encoding="utf-8")
