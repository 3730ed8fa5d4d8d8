"""Where the arms that play come from, and where pairs are carried. It needs no faces and no colours."""
