from .checking import check_paper as check_paper
from .citations import cite as cite
from .citations import fingerprint as fingerprint
