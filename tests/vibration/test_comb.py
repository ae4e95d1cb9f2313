import numpy as np
import pytest

from harness.vibration.comb import comb_evidence


@pytest.mark.parametrize(("slip", "found"), [(0, True), (0.015, True), (0.05, False)])
def test_a_comb_is_found_within_the_slip_alone(slip, found):
    spectra = np.ones((1, 2000))
    spectra[0, [round(400 * (1 + slip) * harmonic) for harmonic in (1, 2, 3)]] = 20
    evidence = comb_evidence(spectra, order=4, bins_per_order=100, harmonics=3)
    assert evidence[0] == pytest.approx([np.log(20) * found] * 3, abs=1e-4)
