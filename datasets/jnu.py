from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from harness.data.dataset import Dataset, Download, Recording, Signal
from harness.registry import register

from ._listed import listed_download

FILES = {
    "normal": "n{}_3_2.csv",
    "inner": "ib{}_2.csv",
    "outer": "ob{}_2.csv",
    "ball": "tb{}_2.csv",
}


@register("dataset", "jnu")
class Jnu(Dataset):
    """Jiangnan University: four classes at 600, 800 and 1000 r/min."""

    title = "JNU"
    licence = "no formal licence; cite the paper"
    citation = "Li et al., Sensors 13(6), 2013"
    homepage = "https://github.com/ClarkGableWang/JNU-Bearing-Dataset"

    def catalogue(self) -> Iterator[Recording]:
        for rpm, (label, name) in product((600, 800, 1000), FILES.items()):
            yield Recording(
                self,
                name.format(rpm),
                str(rpm),
                label,
                50_000,
                location=label,
                bearing=label,
                rpm=rpm,
            )

    def read(self, recording: Recording, path: Path) -> Signal:
        return np.loadtxt(path, encoding="utf-8-sig")

    def downloads(self, recording: Recording) -> list[Download]:
        url = "https://raw.githubusercontent.com/ClarkGableWang/JNU-Bearing-Dataset/main/"
        return [listed_download("jnu", recording.file, url + recording.file)]
