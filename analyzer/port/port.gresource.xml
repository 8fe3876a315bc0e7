<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/port">
    <file>helpers.py.in</file>
  </gresource>
</gresources>
