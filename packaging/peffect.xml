<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-peffect">
    <comment>Particle effect</comment>
    <sub-class-of type="application/xml"/>
    <icon name="peffect"/>
    <glob pattern="*.peffect"/>
  </mime-type>
</mime-info>
