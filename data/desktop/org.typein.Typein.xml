<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-basic">
    <comment>BASIC listing</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.bas"/>
  </mime-type>
  <mime-type type="application/x-mc10-cassette">
    <comment>MC-10 cassette</comment>
    <glob pattern="*.c10"/>
  </mime-type>
  <mime-type type="application/x-typein-run">
    <comment>Saved run of a BASIC listing</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.typein-run"/>
  </mime-type>
</mime-info>
