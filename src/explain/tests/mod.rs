mod techniques;
