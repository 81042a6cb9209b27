"""The entry point of the worker process."""

from daily2048.worker.server import serve_requests

serve_requests()
