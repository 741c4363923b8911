<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="small" tilewidth="8" tileheight="12" tilecount="1" columns="1">
 <tileoffset x="3" y="-2"/>
 <image source="small.png" width="8" height="12"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,3 2,12"/>
   </object>
  </objectgroup>
 </tile>
</tileset>
