"""A small client of the Language Server Protocol, for the benchmark and the tests."""

from __future__ import annotations

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

PATIENCE_SECONDS = 120

Json = Any


class Client:
    def __init__(self, command: list[str], folder: Path, capabilities: Json = None) -> None:
        self.process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.incoming: queue.Queue[Json] = queue.Queue()
        self.unread: list[Json] = []
        self.versions: dict[Path, int] = {}
        self.last_id = 0
        threading.Thread(target=self.receive, args=[self.process.stdout], daemon=True).start()
        self.greeting = self.request("initialize", capabilities=capabilities or {})["result"]
        self.notify("initialized")

    def receive(self, stream: IO[bytes]) -> None:
        while header := stream.readline():
            stream.readline()
            self.incoming.put(json.loads(stream.read(int(header.split()[1]))))
        self.incoming.put(None)

    def send(self, body: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method: str, **params: Json) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def request(self, method: str, **params: Json) -> Json:
        """The whole reply, with its result or its error."""
        self.last_id += 1
        message = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}
        self.send(json.dumps(message).encode())
        return self.wait_for(lambda reply: reply.get("id") == self.last_id)

    def wait_for(self, wanted: Callable[[Json], bool]) -> Json:
        while not (found := [message for message in self.unread if wanted(message)]):
            message = self.incoming.get(timeout=PATIENCE_SECONDS)
            if message is None:
                raise EOFError("the server has ended")
            self.unread.append(message)
        self.unread.remove(found[0])
        return found[0]

    def edit(self, file: Path, text: str) -> None:
        """Opens the file, if need be."""
        self.versions[file] = self.versions.get(file, 0) + 1
        document = {"uri": file.as_uri(), "version": self.versions[file]}
        if self.versions[file] == 1:
            document |= {"languageId": "cuda", "text": text}
            self.notify("textDocument/didOpen", textDocument=document)
        else:
            changes = [{"text": text}]
            self.notify("textDocument/didChange", textDocument=document, contentChanges=changes)

    def diagnostics(self, file: Path) -> Json:
        """The next that are sent for the file's present text."""
        wanted = file.as_uri(), self.versions.get(file)

        def fits(message: Json) -> bool:
            params = message.get("params", {})
            return (params.get("uri"), params.get("version")) == wanted

        return self.wait_for(fits)["params"]["diagnostics"]

    def resident_megabytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * 4096 / 1e6

    def stop(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        with self.process:
            return self.process.wait(PATIENCE_SECONDS)
