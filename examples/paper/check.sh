#!/bin/sh
# What this paper's CI runs. Without --check, the first command writes results.tex and proofs.cert afresh.
set -e
cd "$(dirname "$0")"
symlb cite le_cam_lower_bound assouad_lower_bound pinsker --output results.tex --certificate proofs.cert --check
symlb verify proofs.cert
symlb check paper.tex
