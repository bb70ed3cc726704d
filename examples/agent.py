#!/usr/bin/env python3
"""Hunts through `islesim run --control`, knowing only what the player senses.

Usage: examples/agent.py [ISLESIM [SCENARIO [RUN_OPTION]...]]

It tries each way of fighting from one snapshot, and keeps the future that went best.
"""

import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable, NamedTuple

HERE = Path(__file__).resolve().parent
TICKS_PER_DECISION = 3
CLOSE_RANGE = 12  # m; she walks towards prey that is farther off
WALK_TICKS, LOOK_TICKS = 120, 42  # a look is a little over a full turn, so her course bends
TACTICS = {"charge": 1.0, "stand": 0.0, "back away": -1.0}  # her speed once prey is in range

Answer = dict[str, Any]
Ask = Callable[..., Answer]


class Future(NamedTuple):
    won: bool
    health: float
    tactic: str
    snapshot: int


def connect(process: "subprocess.Popen[str]") -> Ask:
    """Returns a function that sends one request and waits for its answer."""

    def ask(command: str, **keys: Any) -> Answer:
        assert process.stdin and process.stdout
        print(json.dumps({"command": command, **keys}), file=process.stdin, flush=True)
        answer: Answer = json.loads(process.stdout.readline() or '{"error": "islesim has ended"}')
        if not answer.get("ok"):
            sys.exit(f"{command}: {answer['error']}")
        return answer

    return ask


def act(ask: Ask, view: Answer, speed_in_range: float) -> None:
    """Shoots at the nearest prey in sight. With none, she walks and looks around by turns."""
    me = view["self"]
    prey = [p["at"] for p in view["percepts"] if p["in_sight"] and p["species"] != "fruit"]
    if not prey:
        looking = view["tick"] % (WALK_TICKS + LOOK_TICKS) >= WALK_TICKS
        ask("look", yaw=me["yaw"] + (30 if looking else 0))
        ask("move", forward=0 if looking else 1)
        return
    target = min(prey, key=lambda at: math.dist(at, me["at"]))
    east, up, south = (there - here for there, here in zip(target, me["at"]))
    distance = math.hypot(east, south)
    yaw, pitch = math.atan2(east, south), math.atan2(up, distance)
    ask("look", yaw=math.degrees(yaw), pitch=math.degrees(pitch))
    ask("move", forward=1 if distance > CLOSE_RANGE else speed_in_range)
    ask("fire")


def fight(ask: Ask, tactic: str) -> Future:
    """Plays to the end, and saves that."""
    while True:
        act(ask, ask("observe"), TACTICS[tactic])
        step = ask("step", ticks=TICKS_PER_DECISION)
        if step["outcome"]:
            break
    health = 0 if step["outcome"] == "died" else ask("observe")["self"]["health"]
    print(f"{tactic}: {step['outcome']} at tick {step['tick']} with {health:g} health")
    return Future(step["outcome"] == "won", health, tactic, ask("snapshot")["snapshot"])


def main() -> int:
    if {"-h", "--help"} & set(sys.argv[1:]):
        print(__doc__, end="")
        return 0
    program = sys.argv[1] if len(sys.argv) > 1 else str(HERE.parent / "build/cli/islesim")
    arguments = sys.argv[2:] or [str(HERE / "hunt.json")]
    command = [program, "run", "--control", *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        ask = connect(process)
        start = ask("snapshot")["snapshot"]
        futures = []
        for tactic in TACTICS:
            ask("restore", snapshot=start)
            futures.append(fight(ask, tactic))
        best = max(futures)
        kept = ask("restore", snapshot=best.snapshot)
        print(f"kept {best.tactic}: {kept['outcome']}, hash {kept['hash']}", flush=True)
        process.communicate()
    return process.returncode


if __name__ == "__main__":
    sys.exit(main())
