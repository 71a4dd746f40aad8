"""The haul, the shop, days and wages."""
