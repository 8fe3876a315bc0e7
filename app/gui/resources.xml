<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/typein/Typein">
    <file>style.css</file>
    <file>style-dark.css</file>
    <file>tools/convert.ui</file>
    <file>tools/renumber.ui</file>
    <file>tools/xref_window.ui</file>
    <file>compare/array_pair.ui</file>
    <file>compare/compare_window.ui</file>
    <file>compare/lockstep_pane.ui</file>
    <file>compare/listings_pane.ui</file>
    <file>inspect/array_view.ui</file>
    <file>inspect/arrays_pane.ui</file>
    <file>inspect/immediate_pane.ui</file>
    <file>inspect/memory_button.ui</file>
    <file>inspect/variable_row.ui</file>
    <file>inspect/variables_pane.ui</file>
    <file>inspect/viewers_pane.ui</file>
    <file>listing/search_bar.ui</file>
    <file>findings/entry_row.ui</file>
    <file>findings/findings_pane.ui</file>
    <file>run/breakpoint_row.ui</file>
    <file>run/toolbar.ui</file>
    <file>screen/screen_pane.ui</file>
    <file>window/breakpoint_form.ui</file>
    <file>window/menus.ui</file>
    <file alias="gtk/help-overlay.ui">window/shortcuts.ui</file>
    <file>window/start_page.ui</file>
    <file>window/window.ui</file>
    <file alias="icons/scalable/actions/run-back-symbolic.svg">icons/run-back-symbolic.svg</file>
    <file alias="icons/scalable/actions/save-symbolic.svg">icons/save-symbolic.svg</file>
    <file alias="icons/scalable/actions/step-back-symbolic.svg">icons/step-back-symbolic.svg</file>
    <file alias="icons/scalable/actions/step-into-symbolic.svg">icons/step-into-symbolic.svg</file>
    <file alias="icons/scalable/actions/step-out-symbolic.svg">icons/step-out-symbolic.svg</file>
    <file alias="icons/scalable/actions/step-over-symbolic.svg">icons/step-over-symbolic.svg</file>
    <file alias="icons/scalable/apps/org.typein.Typein.svg">../../data/desktop/org.typein.Typein.svg</file>
    <file alias="manual.md">../../docs/window.md</file>
    <file alias="samples/draughts.bas">../../samples/draughts.bas</file>
    <file alias="samples/life.bas">../../samples/life.bas</file>
    <file alias="samples/kalah.bas">../../samples/kalah.bas</file>
    <file alias="samples/lander.bas">../../samples/lander.bas</file>
    <file alias="samples/caves.bas">../../samples/caves.bas</file>
    <file alias="samples/balloon.bas">../../samples/balloon.bas</file>
    <file alias="samples/cannon.bas">../../samples/cannon.bas</file>
    <file alias="samples/meteors.bas">../../samples/meteors.bas</file>
  </gresource>
</gresources>
