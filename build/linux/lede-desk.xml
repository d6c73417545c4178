<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lede-desk-store">
    <comment>Lede Desk newsroom file</comment>
    <icon name="lede-desk"/>
    <glob pattern="*.ledes"/>
  </mime-type>
  <mime-type type="application/x-lede-desk-handoff">
    <comment>Lede Desk hand-off</comment>
    <icon name="lede-desk"/>
    <glob pattern="*.handoff"/>
  </mime-type>
</mime-info>
