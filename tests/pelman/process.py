"""`pelman` as a process of its own, as a user or a script runs it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.request import ProxyHandler, build_opener

COMMAND = (sys.executable, "-m", "pelman")


def run(*arguments, **environment):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, timeout=600, env=os.environ | environment)


@dataclass
class Served:
    process: subprocess.Popen
    url: str

    def get(self, path):
        with build_opener(ProxyHandler({})).open(self.url + path, timeout=60) as answer:
            return answer.read()

    def state(self):
        return json.loads(self.get("api/state"))

    def interrupt(self, how=signal.SIGINT):
        self.process.send_signal(how)
        _, errors = self.process.communicate(timeout=60)
        return self.process.returncode, errors


@contextmanager
def serving(*arguments):
    command = [*COMMAND, *map(str, arguments), "--no-browser", "--port", "0", "--lan-address", "127.0.0.1"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job ignores Ctrl-C, and would hand that down.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())
            assert address, process.stderr.read()
            yield Served(process, address[0])
        finally:
            process.kill()
