"""Sites and their maps, as a GM sees them. `player.world` has the players’ part."""
