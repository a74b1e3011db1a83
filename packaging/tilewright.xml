<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tilewright">
    <comment>Tilewright puzzle</comment>
    <sub-class-of type="text/plain"/>
    <icon name="tilewright"/>
    <glob pattern="*.tile"/>
  </mime-type>
  <mime-type type="application/x-burrtools">
    <comment>BurrTools puzzle</comment>
    <glob pattern="*.xmpuzzle"/>
  </mime-type>
</mime-info>
