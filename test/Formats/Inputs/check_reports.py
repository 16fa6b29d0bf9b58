"""Checks the GitLab and SARIF reports of formats.test."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote

NAME = "é, 50%: a.cu"
issues, log = (json.loads(Path(path).read_text()) for path in sys.argv[1:])

assert [(i["location"]["path"], i["location"]["lines"]["begin"]) for i in issues] == [
    ("partial.cu", 1),
    *((NAME, line) for line in (2, 3, 4, 7)),
]
assert [issue["severity"] for issue in issues] == ["info"] + ["major"] * 4
assert all(issue["description"] and issue["check_name"] for issue in issues)
assert len({issue["fingerprint"] for issue in issues}) == len(issues)

(run,) = log["runs"]
rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
for rule in rules.values():
    assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
results = run["results"]
assert all(result["ruleId"] in rules for result in results)
assert len({result["partialFingerprints"]["floatclean/v1"] for result in results}) == 4
assert ["fixes" in result for result in results] == [True, True, False, True]
assert results[3]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 6
(notification,) = run["invocations"][0]["toolExecutionNotifications"]
assert "absent.h" in notification["message"]["text"]

place = results[0]["locations"][0]["physicalLocation"]
uri = place["artifactLocation"]["uri"]
assert uri.isascii() and ":" not in uri and unquote(uri) == NAME
line = Path(NAME).read_text().splitlines()[1]
assert line[place["region"]["startColumn"] - 1 : place["region"]["endColumn"] - 1] == "p[1] * 0.1"
(edit,) = results[0]["fixes"][0]["artifactChanges"][0]["replacements"]
start, end = (edit["deletedRegion"][key] - 1 for key in ("startColumn", "endColumn"))
assert (line[:start] + edit["insertedContent"]["text"] + line[end:]).endswith("* 0.1f;")
