"""Ways into VisAudit from other tools. Each is a thin layer on the one episode and scorer."""
