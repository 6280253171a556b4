<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="scenery" tilewidth="32" tileheight="32" tilecount="6" columns="0">
 <tile id="0"><image source="scenery/tall-pine.png" width="108" height="169"/></tile>
 <tile id="1"><image source="scenery/pine.png" width="72" height="104"/></tile>
 <tile id="2"><image source="scenery/birch.png" width="84" height="126"/></tile>
 <tile id="3"><image source="scenery/bush.png" width="40" height="33"/></tile>
 <tile id="4"><image source="scenery/fern.png" width="40" height="20"/></tile>
 <tile id="5"><image source="scenery/rocks.png" width="42" height="26"/></tile>
</tileset>
