max_score: 50
require_pass: secret/2-medium
