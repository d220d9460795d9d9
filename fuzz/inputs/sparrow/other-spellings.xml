<TextureAtlas imagePath="spritemap1.png">
<SubTexture name="01_run" x="0" y="0" w="4" h="4" flipX="true" frameX="--1" frameWidth="6" frameHeight="6"/>
<SubTexture name="run (2)@2x.png" x="4" y="0" w="40" h="4" flipY="true"/>
<sprite n="hop_1.png" x="0" y="4" w="2" h="3" r="y" oX="1" oY="2" oW="8" oH="8" pX="0.5" pY="1"/>
</TextureAtlas>
