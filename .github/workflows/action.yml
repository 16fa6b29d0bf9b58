# Tries the action of this repository on the manual's examples, which are faulty on purpose.
name: action
on: workflow_dispatch

jobs:
  examples:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: floatclean
        uses: ./
        continue-on-error: true
        with:
          paths: docs/examples
          sarif-file: findings.sarif
      - if: always()
        env:
          OUTCOME: ${{ steps.floatclean.outcome }}
        run: test "$OUTCOME" = failure && grep -q fp64-implicit-literal findings.sarif
