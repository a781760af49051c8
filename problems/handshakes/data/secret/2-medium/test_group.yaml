max_score: 30
require_pass: secret/1-small
input_validator_args: ["100000"]
