<?xml version="1.0" encoding="ISO-8859-1"?>
<TextureAtlas imagePath="sheet.png">
<SubTexture name="run_10.png" x="10" y="0" width="4" height="6" rotated="true"/>
<SubTexture name="run_9.png" x="9" y="1" width="4" height="4" pivotX="2" pivotY="3" frameX="-1" frameY="0" frameWidth="6" frameHeight="6"/>
<SubTexture name="jump&#33; 0001" x="1" y="2" width="4" height="4"/>
</TextureAtlas>
