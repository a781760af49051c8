<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="polygon">
    <judging>
        <testset name="tests">
            <time-limit>1500</time-limit>
            <memory-limit>134217728</memory-limit>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests><test method="manual"/></tests>
        </testset>
    </judging>
    <assets><checker name="std::ncmp.cpp" type="testlib"/></assets>
</problem>
