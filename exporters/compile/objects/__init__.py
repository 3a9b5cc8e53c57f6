"""Objects and what they carry: lights, cameras, properties, constraints and portals."""
