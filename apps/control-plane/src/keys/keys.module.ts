import { Global, Module } from '@nestjs/common';
import { KeyHolders } from './key-holders.ts';
import { KeyRotation } from './key-rotation.ts';
import { SealedValues } from './sealed-values.ts';
import { Vault } from './vault.ts';

@Global()
@Module({ providers: [Vault, SealedValues, KeyHolders, KeyRotation], exports: [Vault] })
export class KeysModule {}
