<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.typein.Typein</id>
  <name>typein</name>
  <summary>Lint, run and debug vintage BASIC listings</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      A workbench for people who restore, port and write about type-in programs. It reads line-numbered
      listings in Microsoft 8K BASIC, and for the TRS-80 Model I, MC-10 and Color Computer, GW-BASIC, the
      PCjr, the Apple II, and the Commodore 64, VIC-20 and PET.
    </p>
    <ul>
      <li>Finds typing mistakes and bugs, and says what follows from them on that machine</li>
      <li>Runs a listing as its machine did, with graphics and sound</li>
      <li>Steps forwards and backwards, and shows which line wrote a value</li>
      <li>Compares an original with its fix, in text and in behaviour</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.typein.Typein.desktop</launchable>
  <provides>
    <binary>typein</binary>
    <binary>typein-gui</binary>
    <mediatype>text/x-basic</mediatype>
    <mediatype>application/x-mc10-cassette</mediatype>
    <mediatype>application/x-typein-run</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
