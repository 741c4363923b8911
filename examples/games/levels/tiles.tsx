<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="0" type="rock">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="brick">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="platform">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="slope">
  <properties>
   <property name="slope_left" type="float" value="0"/>
   <property name="slope_right" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="4" type="slope">
  <properties>
   <property name="slope_left" type="float" value="0"/>
   <property name="slope_right" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="5" type="slope">
  <properties>
   <property name="slope_left" type="float" value="0.5"/>
   <property name="slope_right" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="6" type="coin"/>
 <tile id="7" type="slime"/>
</tileset>
