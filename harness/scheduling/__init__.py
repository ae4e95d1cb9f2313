"""Running trials. Only this package imports Ray and Optuna."""
