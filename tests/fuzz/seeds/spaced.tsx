<?xml version="1.0" encoding="UTF-8"?>
<tileset name="spaced" tilewidth="16" tileheight="16" margin="1" spacing="2">
 <tileoffset x="2" y="3"/>
 <image source="../../reference/art/tiles_spaced.png" width="72" height="36"/>
 <tile id="0">
  <properties><property name="solid" value="true"/></properties>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="7" duration="250"/>
  </animation>
 </tile>
</tileset>
