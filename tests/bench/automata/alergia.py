"""Reads traces as JSON, and prints the automata that AALpy's ALERGIA learns for each eps among the arguments."""

import json
import sys

from aalpy.learning_algs import run_Alergia

START, END = "^", "$"
traces = [[START, *(f"_{activity}" for activity in trace), END] for trace in json.load(sys.stdin)]


def learn(eps):
    chain = run_Alergia(traces, automaton_type="mc", eps=eps)
    inner = [state for state in chain.states if state.output not in (START, END)]
    number = {state.state_id: index + 2 for index, state in enumerate(inner)} | {chain.initial_state.state_id: 0}
    return {
        "states": [{"label": None}] * 2 + [{"label": state.output[1:]} for state in inner],
        "arcs": [
            {"from": number[state.state_id], "to": number.get(target.state_id, 1), "probability": probability}
            for state in chain.states
            for target, probability in state.transitions
        ],
    }


json.dump([learn(float(eps)) for eps in sys.argv[1:]], sys.stdout)
