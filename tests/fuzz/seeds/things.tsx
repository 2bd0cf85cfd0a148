<?xml version="1.0" encoding="UTF-8"?>
<tileset name="things" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tile id="0">
  <image source="../../reference/art/dot.png"/>
  <animation><frame tileid="4" duration="10"/><frame tileid="0" duration="10"/></animation>
 </tile>
 <tile id="4" x="8" y="2" width="20" height="10">
  <image source="../../reference/art/tiles.png"/>
 </tile>
</tileset>
