"""What PM4Py makes of an exported log and of one model in two formats. Arguments: XES PNML BPMN."""

import json
import sys

import pm4py

log = pm4py.read_xes(sys.argv[1], return_legacy_log_object=True)
nets = {"pnml": pm4py.read_pnml(sys.argv[2]), "bpmn": pm4py.convert_to_petri_net(pm4py.read_bpmn(sys.argv[3]))}
answer = {name: pm4py.fitness_alignments(log, *net)["average_trace_fitness"] for name, net in nets.items()}
answer["traces"] = [[event["concept:name"] for event in trace] for trace in log]
print(json.dumps(answer))
