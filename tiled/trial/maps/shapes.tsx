<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="shapes" tilewidth="16" tileheight="16" tilecount="400" columns="20">
 <image source="shapes.png" width="320" height="320"/>
 <tile id="0" type="rock">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="slope_left" type="float" value="0"/>
   <property name="slope_right" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="slopeLeft" value="0.25"/>
   <property name="slopeRight" value="0.75"/>
  </properties>
 </tile>
 <tile id="303">
  <objectgroup draworder="index">
   <object id="1" x="-0.1818" y="2">
    <polygon points="0,0 12.1818,-2.09 16.4,7 3.1818,11"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="304">
  <objectgroup draworder="index">
   <object id="1" x="11" y="2" width="12" height="6" rotation="90"/>
  </objectgroup>
 </tile>
 <tile id="305">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="306" type="ice">
  <properties>
   <property name="friction" type="float" value="0"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="conveyor" type="int" value="32"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="399" type="coin">
  <properties>
   <property name="shiny" type="bool" value="true"/>
   <property name="worth" type="int" value="50"/>
  </properties>
 </tile>
</tileset>
