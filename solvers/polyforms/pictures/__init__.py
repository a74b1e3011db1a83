"""Pictures of boards and pieces, as plain marks that any toolkit can paint."""
