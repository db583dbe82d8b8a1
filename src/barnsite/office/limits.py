"""How much the office takes in one request."""

from barnsite.core.limits import MEGABYTE

UPLOAD_BYTES = 1_000 * MEGABYTE
ATTACHMENT_BYTES = 200 * MEGABYTE
ROWS_PER_PAGE = 50
